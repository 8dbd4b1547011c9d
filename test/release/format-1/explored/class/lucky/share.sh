printf "People: "; read n; echo "Each: $((n * 3))"
