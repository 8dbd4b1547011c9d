/* This includes nothing, since a student's file may use any name that its own headers leave free. */
int nim_start(int count, char **words);
void nim_open(const char *kind);
void nim_close(void);
int nim_begin(int index);
void nim_done(void);
void nim_text(const char *text, unsigned long length, char quote);
void nim_string(const char *text);
void nim_char(char value);
void nim_bool(int value);
void nim_signed(long long value);
void nim_unsigned(unsigned long long value);
void nim_pointer(const volatile void *value);
void nim_float(float value);
void nim_double(double value);
void nim_write(const char *text);
