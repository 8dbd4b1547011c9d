// How the names of files in C and C++ end.

/** A file that is named to a compiler, and not included by another. */
export const C_UNIT = /\.(?:c|cc|cpp|cxx)$/;
/** Headers too. */
export const C_OR_CPP = /\.(?:c|cc|cpp|cxx|h|hpp)$/i;
