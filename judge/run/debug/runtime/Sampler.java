import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Runs the class that its first argument names, and writes samples as record.h describes them. */
class JudgeSampler {
  public static void main(String[] arguments) throws Throwable {
    Method main = Class.forName(arguments[0], false, ClassLoader.getSystemClassLoader())
        .getMethod("main", String[].class);
    main.setAccessible(true);
    Thread sampler = new Thread(JudgeSampler::keepSampling);
    sampler.setDaemon(true);
    sampler.start();
    try {
      main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  private static void keepSampling() {
    try {
      while (true) {
        Thread.sleep(20);
        Thread.getAllStackTraces().forEach(JudgeSampler::writeSample);
      }
    } catch (InterruptedException | OutOfMemoryError ended) {
      return;
    }
  }

  private static void writeSample(Thread thread, StackTraceElement[] frames) {
    if (thread.isDaemon() || thread.getState() != Thread.State.RUNNABLE) return;
    StringBuilder record = new StringBuilder("\036judge\tsample\t\t0\t\t");
    for (StackTraceElement frame : Arrays.copyOf(frames, Math.min(frames.length, 128))) {
      record.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(' ');
    }
    System.err.println(record);
  }
}
