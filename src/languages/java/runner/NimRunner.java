package nim;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the marks. It joins text by hand, since setting up "+" costs more than most calls. */
public final class NimRunner {
  private static final int MAX_CHARACTERS = 256 * 1024;
  private static final int MAX_DEPTH = 100;
  private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
  private static String token;
  private static List<String> skipped;

  private static final class TooLarge extends RuntimeException {}

  public static void start(String[] args) {
    token = args[0];
    skipped = Arrays.asList(args).subList(2, args.length);
  }

  public static boolean begin(int index) {
    if (skipped.contains(String.valueOf(index))) return false;
    mark("begin", String.valueOf(index));
    return true;
  }

  public static void done() {
    mark("done", "");
  }

  public static void returned(Object value) {
    String text;
    try {
      text = literal(value, 0);
    } catch (TooLarge error) {
      text = "@\"<a value too large to compare>\"";
    }
    mark("returned", text);
  }

  public static void raised(Throwable error) {
    if (error instanceof ExceptionInInitializerError && error.getCause() != null) error = error.getCause();
    List<String> names = new ArrayList<>();
    for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) names.add(type.getSimpleName());
    List<String> frames = new ArrayList<>();
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frames.size() < 4 && !frame.getClassName().matches("(java|jdk|sun|nim)\\..*|.*NimCalls.*")) frames.add(0, frame.toString());
    }
    String message = error.getMessage() == null ? "" : error.getMessage();
    mark("raised", literal(Arrays.asList(names, message.substring(0, Math.min(message.length(), 2000)), String.join("\n", frames)), 0));
  }

  /** Threads that the student started would hold up an ordinary end. */
  public static void end() {
    System.out.flush();
    System.exit(0);
  }

  private static void mark(String kind, String payload) {
    System.out.flush();
    System.err.flush();
    try {
      OUTPUT.write(join("\n", token, " ", kind, " ", payload, "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static String literal(Object value, int depth) {
    if (depth > MAX_DEPTH) throw new TooLarge();
    if (value == null) return "null";
    if (value instanceof String) return quoted((String) value, '"');
    if (value instanceof Character) return quoted(value.toString(), '\'');
    if (value instanceof Float && Float.isFinite((Float) value)) return join(value.toString(), "f");
    if (value instanceof Boolean || (value instanceof Number && value.getClass().getName().startsWith("java."))) return value.toString();
    List<Object> items = new ArrayList<>();
    if (value.getClass().isArray()) {
      for (int index = 0; index < Array.getLength(value); index++) items.add(Array.get(value, index));
      return join("{", String.join(", ", literals(items, depth)), "}");
    }
    if (value instanceof Map) {
      List<String> entries = new ArrayList<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        entries.add(String.join(", ", literals(Arrays.asList(entry.getKey(), entry.getValue()), depth)));
      }
      Collections.sort(entries);
      return bounded(join("Map.of(", String.join(", ", entries), ")"));
    }
    if (value instanceof Collection) {
      List<String> texts = literals((Collection<?>) value, depth);
      if (value instanceof Set) Collections.sort(texts);
      return join(value instanceof Set ? "Set.of(" : "[", String.join(", ", texts), value instanceof Set ? ")" : "]");
    }
    String shown = String.valueOf(value.toString());
    // The default holds an address, which differs from run to run.
    if (shown.startsWith(join(value.getClass().getName(), "@"))) shown = join("<", value.getClass().getSimpleName(), " object>");
    return join("@", quoted(shown, '"'));
  }

  private static List<String> literals(Collection<?> items, int depth) {
    List<String> texts = new ArrayList<>();
    int length = 0;
    for (Object item : items) {
      String text = literal(item, depth + 1);
      length += text.length() + 2;
      if (length > MAX_CHARACTERS) throw new TooLarge();
      texts.add(text);
    }
    return texts;
  }

  private static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (char each : bounded(text).toCharArray()) {
      int named = "\n\t\r".indexOf(each);
      if (each == quote || each == '\\') out.append('\\').append(each);
      else if (named >= 0) out.append('\\').append("ntr".charAt(named));
      else if (Character.isISOControl(each)) out.append(String.format("\\u%04x", (int) each));
      else out.append(each);
    }
    return out.append(quote).toString();
  }

  private static String bounded(String text) {
    if (text.length() > MAX_CHARACTERS) throw new TooLarge();
    return text;
  }

  private static String join(String... parts) {
    return String.join("", parts);
  }
}
