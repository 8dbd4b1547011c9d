/* Writes the marks, for C and C++. It uses nothing of <string.h>, since a student's own strlen would take the library's place. */
#include <stdio.h>

#include "nim_marks.h"

static const char *nim_token;
static char **nim_skipped;

static long nim_whole(const char *text) {
  long number = -1;
  sscanf(text, "%ld", &number);
  return number;
}

int nim_start(int count, char **words) {
  nim_token = words[1];
  nim_skipped = words + 3;
  return (int)nim_whole(words[2]);
}

void nim_open(const char *kind) { printf("\n%s %s ", nim_token, kind); }

void nim_close(void) {
  fputc('\n', stdout);
  fflush(stdout);
}

int nim_begin(int index) {
  char **word;
  for (word = nim_skipped; *word; word++) {
    if (nim_whole(*word) == index) return 0;
  }
  nim_open("begin");
  printf("%d", index);
  nim_close();
  return 1;
}

void nim_done(void) {
  nim_open("done");
  nim_close();
}

void nim_text(const char *text, unsigned long length, char quote) {
  unsigned long at;
  fputc(quote, stdout);
  for (at = 0; at < length; at++) {
    unsigned char each = (unsigned char)text[at];
    if (each == quote || each == '\\') printf("\\%c", each);
    else if (each == '\n' || each == '\t') printf(each == '\n' ? "\\n" : "\\t");
    else if (each < ' ' || each == 127 || (each > 127 && quote == '\'')) printf("\\%03o", each);
    else fputc(each, stdout);
  }
  fputc(quote, stdout);
}

void nim_string(const char *text) {
  /* Otherwise an optimiser makes a call to strlen of the loop. */
  volatile unsigned long length = 0;
  while (text && text[length]) length = length + 1;
  if (text) nim_text(text, length, '"');
  else printf("NULL");
}

void nim_char(char value) { nim_text(&value, 1, '\''); }
void nim_bool(int value) { printf(value ? "true" : "false"); }
void nim_signed(long long value) { printf("%lld", value); }
void nim_unsigned(unsigned long long value) { printf("%llu", value); }
void nim_pointer(const volatile void *value) { printf(value ? "@\"<a pointer>\"" : "NULL"); }

/* With the fewest digits that read back as the same number. */
static void nim_real(double value, int is_float) {
  char text[40];
  double read;
  int digits, end = 0;
  for (digits = is_float ? 6 : 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (sscanf(text, "%lf", &read) == 1 && (is_float ? (float)read == (float)value : read == value)) break;
  }
  sscanf(text, "%*[-0123456789]%n", &end);
  printf("%s%s%s", text, text[end] ? "" : ".0", is_float && value - value == 0 ? "f" : "");
}

void nim_float(float value) { nim_real(value, 1); }
void nim_double(double value) { nim_real(value, 0); }
void nim_write(const char *text) { fputs(text, stdout); }
