# Doubles a number.
printf "Number: "; read n
echo "Double: $((n * 2))"
