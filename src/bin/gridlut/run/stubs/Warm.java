package gridlut;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Runs a Java solver many times in one virtual machine: Warm CLASSES MAIN_CLASS INPUT.
 *
 * <p>The protocol is described in warm.rs. Each run gets a new {@link Loader}, and so fresh static
 * fields. The public members here stand in for those of the same names in System, FileDescriptor
 * and Runtime.
 */
public final class Warm {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    /** How long threads get to unwind after an exit, in milliseconds. */
    private static final long UNWINDING = 50;

    private static final List<Thread> HOOKS = new CopyOnWriteArrayList<>();
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable cause) {}
    };
    private static FileOutputStream stdout;
    private static volatile boolean hasExited;
    private static volatile int status;

    private Warm() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        InputStream orders = new FileInputStream(FileDescriptor.err);
        OutputStream replies = new FileOutputStream(FileDescriptor.err);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        while (true) {
            replies.write(("\ngridlut " + status + " 0\n").getBytes(StandardCharsets.US_ASCII));
            if (orders.read() < 0) {
                return;
            }
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            try (FileInputStream input = new FileInputStream(args[2]);
                    FileOutputStream output = new FileOutputStream("/dev/stdout", true);
                    FileOutputStream errors = new FileOutputStream("/dev/null")) {
                connect(input, output, errors);
                run(new Loader(args[0]), args[1]);
            }
            // A thread that is still there could write into the next run.
            if (THREADS.activeCount() > 0) {
                Runtime.getRuntime().halt(status);
            }
        }
    }

    private static void connect(
            FileInputStream input, FileOutputStream output, FileOutputStream errors)
            throws IOException {
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        stdout = output;
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true));
        System.setErr(new PrintStream(errors));
    }

    private static void run(Loader loader, String mainClass) throws InterruptedException {
        hasExited = false;
        status = 0;
        Thread main = new Thread(THREADS, () -> callMain(loader, mainClass), "main");
        main.setContextClassLoader(loader);
        main.start();
        for (Thread thread = main; thread != null && !hasExited; thread = anyThread(false)) {
            thread.join(UNWINDING);
        }
        end(status, true);
        Thread left = anyThread(true);
        for (int tries = 0; left != null && tries < 4; tries++, left = anyThread(true)) {
            left.join(UNWINDING);
        }
    }

    private static void callMain(Loader loader, String mainClass) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
            if (!hasExited) {
                status = 1;
            }
        }
    }

    private static Thread anyThread(boolean orDaemon) {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        for (int n = THREADS.enumerate(threads) - 1; n >= 0; n--) {
            if (orDaemon || !threads[n].isDaemon()) {
                return threads[n];
            }
        }
        return null;
    }

    /** Ends the run as far as the outside can see. What a `finally` prints later goes nowhere. */
    private static synchronized void end(int code, boolean runsHooks) {
        if (hasExited) {
            return;
        }
        try {
            if (runsHooks) {
                HOOKS.forEach(Thread::start);
                for (Thread hook : HOOKS) {
                    hook.join();
                }
            }
            stdout.close();
            status = code;
        } catch (IOException | InterruptedException thrown) {
            status = 1;
        }
        HOOKS.clear();
        hasExited = true;
    }

    public static void exit(int code) {
        end(code, true);
        throw new Exit();
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    /** A solver that needs more of Runtime than this fails here, and is then started cold. */
    public static final class Machine {
        private Machine() {}

        public static Machine getRuntime() {
            return new Machine();
        }

        public void exit(int code) {
            Warm.exit(code);
        }

        public void halt(int code) {
            end(code, false);
            throw new Exit();
        }

        public void addShutdownHook(Thread hook) {
            HOOKS.add(hook);
        }
    }
}
