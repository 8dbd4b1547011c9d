printf "People: "; read n; echo "Each: 0"
