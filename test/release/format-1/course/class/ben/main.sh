# Doubles a number.
printf "Number: "; read n
echo "double:  $((n * 2))"
