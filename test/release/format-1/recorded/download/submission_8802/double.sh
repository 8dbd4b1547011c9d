# Doubles a number.
printf "Number: "; read n
[ "$n" = 0 ] && n=1; echo "Double: $((n * 2))"
