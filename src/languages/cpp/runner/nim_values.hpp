// Writes a C++ value as a literal, by overloads. A higher rank is tried first.
#include <cstdio>
#include <cxxabi.h>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace nim_values {
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <class T> void write(const T &value);
template <class T, class Like> using if_same = typename std::enable_if<std::is_same<typename std::decay<T>::type, Like>::value>::type;

inline void text(const std::string &value) { nim_text(value.data(), value.size(), '"'); }

inline std::string name_of(const std::type_info &type) {
  int status;
  const char *name = abi::__cxa_demangle(type.name(), 0, 0, &status);
  return name ? name : type.name();
}

template <class T> if_same<T, std::string> as(const T &value, rank<6>) { text(value); }
template <class T> if_same<T, bool> as(const T &value, rank<6>) { nim_bool(value); }
template <class T> if_same<T, char> as(const T &value, rank<6>) { nim_char(value); }
template <class T> if_same<T, float> as(const T &value, rank<6>) { nim_float(value); }
template <class T> if_same<T, decltype(nullptr)> as(const T &, rank<6>) { nim_pointer(0); }
inline void as(const char *const &value, rank<6>) { nim_string(value); }
inline void as(char *const &value, rank<6>) { nim_string(value); }

template <class T> typename std::enable_if<std::is_arithmetic<T>::value || std::is_enum<T>::value>::type as(const T &value, rank<5>) {
  if (std::is_floating_point<T>::value) nim_double((double)value);
  else if (std::is_unsigned<T>::value) nim_unsigned((unsigned long long)value);
  else nim_signed((long long)value);
}

template <class A, class B> void as(const std::pair<A, B> &value, rank<4>) {
  putchar('{');
  write(value.first);
  printf(", ");
  write(value.second);
  putchar('}');
}

template <class T> auto as(const T &map, rank<4>) -> decltype((void)sizeof(typename T::mapped_type), (void)map.begin()) {
  const char *separator = "";
  printf(map.empty() ? "Map.of(" : "{");
  for (const auto &entry : map) {
    printf("%s", separator);
    write(entry.first);
    printf(": ");
    write(entry.second);
    separator = ", ";
  }
  putchar(map.empty() ? ')' : '}');
}

template <class T> auto has_no_order(int) -> decltype((void)sizeof(typename T::key_type), true) { return true; }
template <class T> bool has_no_order(...) { return false; }

template <class T> auto as(const T &items, rank<3>) -> decltype((void)std::begin(items)) {
  const char *separator = "";
  printf(has_no_order<T>(0) ? "Set.of(" : "{");
  for (const auto &item : items) {
    printf("%s", separator);
    write(item);
    separator = ", ";
  }
  putchar(has_no_order<T>(0) ? ')' : '}');
}

template <class T> typename std::enable_if<std::is_pointer<T>::value>::type as(const T &value, rank<2>) { nim_pointer((const void *)value); }

template <class T> auto as(const T &value, rank<1>) -> decltype((void)(std::declval<std::ostream &>() << value)) {
  std::ostringstream shown;
  shown << value;
  putchar('@');
  text(shown.str());
}

template <class T> void as(const T &, rank<0>) {
  putchar('@');
  text("<" + name_of(typeid(T)) + " object>");
}

template <class T> void write(const T &value) { as(value, rank<6>()); }

template <class Parent> const char *if_a(const std::exception &error, const char *name) {
  return dynamic_cast<const Parent *>(&error) ? name : "exception";
}
}  // namespace nim_values

// A program may have turned off the streams' link with stdio.
#define nim_done() (std::cout.flush(), nim_done())
#define nim_returned_array nim_returned

template <class T> void nim_returned(const T &value) {
  std::cout.flush();
  nim_open("returned");
  nim_values::write(value);
  nim_close();
}

inline void nim_raised() {
  using namespace nim_values;
  std::string type = name_of(*abi::__cxa_current_exception_type()), parents, message;
  try {
    throw;
  } catch (const std::exception &error) {
    message = error.what();
    parents = std::string(", \"") + if_a<std::logic_error>(error, "logic_error") + "\", \"" + if_a<std::runtime_error>(error, "runtime_error") + "\", \"exception\"";
  } catch (const std::string &error) {
    type = "string", message = error;
  } catch (const char *error) {
    type = "string", message = error;
  } catch (...) {
  }
  std::cout.flush();
  nim_open("raised");
  printf("[[");
  text(type);
  printf("%s], ", parents.c_str());
  text(message.substr(0, 2000));
  printf(", \"\"]");
  nim_close();
}
