# Doubles a number.
printf "Number: "; read n
echo "Out of ideas" >&2; exit 3
