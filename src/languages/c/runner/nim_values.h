/* Writes a C value as a literal, by its type. */
#define nim_literal(value) \
  _Generic((value), _Bool: nim_bool, char: nim_char, signed char: nim_signed, unsigned char: nim_signed, \
    short: nim_signed, unsigned short: nim_signed, int: nim_signed, unsigned: nim_signed, long: nim_signed, \
    long long: nim_signed, unsigned long: nim_unsigned, unsigned long long: nim_unsigned, float: nim_float, \
    double: nim_double, long double: nim_double, char *: nim_string, const char *: nim_string, \
    default: nim_pointer)(value)

/* The call is made before the mark is opened, since it may print. */
#define nim_returned(call) \
  do { \
    __typeof__(((void)0, call)) nim_value = call; \
    nim_open("returned"); \
    nim_literal(nim_value); \
    nim_close(); \
  } while (0)

#define nim_returned_array(array) \
  do { \
    unsigned long nim_at; \
    nim_open("returned"); \
    nim_write("{"); \
    for (nim_at = 0; nim_at < sizeof array / sizeof array[0]; nim_at++) { \
      if (nim_at) nim_write(", "); \
      nim_literal(array[nim_at]); \
    } \
    nim_write("}"); \
    nim_close(); \
  } while (0)
