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
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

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

    /** The runs before the helper ends, so that a whole proof of the fridge sees twenty seeds. */
    private static final int RUNS_FOR_A_SEED = 3200;
    /** How long a thread gets to come to rest after the end of a run, in nanoseconds. */
    private static final long SETTLING = 200_000_000;
    /** The number of threads at rest at which the helper ends. Each keeps its run's memory. */
    private static final int MOST_AT_REST = 250;
    /** The bytes that threads at rest may keep before the helper ends. */
    private static final long MOST_KEPT = 48 << 20;

    private static final Thread SERVER = Thread.currentThread();
    private static final List<Thread> HOOKS = new CopyOnWriteArrayList<>();
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable cause) {}
    };
    /** The threads of earlier runs, which wait for ever. */
    private static final Set<Thread> AT_REST = ConcurrentHashMap.newKeySet();

    private static FileOutputStream stdout;
    private static PrintStream printer;
    private static volatile boolean hasExited;
    private static volatile int status;
    /** The threads that were alive when the run ended, and the one that ended it. */
    private static List<Thread> left;
    private static Thread ender;

    private Warm() {}

    public static void main(String[] args) throws IOException {
        InputStream orders = new FileInputStream(FileDescriptor.err);
        OutputStream replies = new FileOutputStream(FileDescriptor.err);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        for (int runs = 1; ; runs++) {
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
            Runtime runtime = Runtime.getRuntime();
            long kept = AT_REST.isEmpty() ? 0 : runtime.totalMemory() - runtime.freeMemory();
            if (runs == RUNS_FOR_A_SEED || AT_REST.size() > MOST_AT_REST || kept > MOST_KEPT) {
                runtime.halt(status);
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
        printer = new PrintStream(new BufferedOutputStream(output, 128), true);
        System.setOut(printer);
        System.setErr(new PrintStream(errors));
    }

    private static void run(Loader loader, String mainClass) {
        hasExited = false;
        status = 0;
        Thread main = new Thread(THREADS, () -> callMain(loader, mainClass), "main");
        main.setContextClassLoader(loader);
        main.start();
        try {
            for (Thread thread = main; thread != null; thread = anyButADaemon()) {
                thread.join();
            }
        } catch (InterruptedException exit) {
            // That is how `end` says that the solver has called for an exit.
        }
        end(status, true);
        Thread.interrupted();

        // How far a busy thread gets is a race, which only a real exit can show.
        for (Thread thread : left) {
            if (comesToRest(thread)) {
                AT_REST.add(thread);
            } else if (thread.isAlive() || (thread != main && thread != ender)) {
                Runtime.getRuntime().halt(1);
            }
        }
        // One of them may have tried to print after the end.
        if (!left.isEmpty() && printer.checkError()) {
            status = 1;
        }
    }

    /** From Java 25, `main` need not take strings or be static. A cold start shows if it may. */
    private static void callMain(Loader loader, String mainClass) {
        try {
            Class<?> type = loader.loadClass(mainClass);
            Method main = mainOf(type);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, Arrays.copyOf(new Object[] {new String[0]}, main.getParameterCount()));
        } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
            if (!hasExited) {
                status = 1;
            }
        }
    }

    private static Method mainOf(Class<?> type) throws NoSuchMethodException {
        try {
            return type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            return type.getDeclaredMethod("main");
        }
    }

    /** Those of this run. */
    private static List<Thread> threads() {
        Thread[] all = new Thread[THREADS.activeCount() + 8];
        List<Thread> threads = new ArrayList<>(Arrays.asList(all).subList(0, THREADS.enumerate(all)));
        threads.removeAll(AT_REST);
        return threads;
    }

    private static Thread anyButADaemon() {
        for (Thread thread : threads()) {
            if (!thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    private static boolean comesToRest(Thread thread) {
        long start = System.nanoTime();
        while (thread.isAlive() && System.nanoTime() - start < SETTLING) {
            if (thread.getState() == Thread.State.WAITING) {
                return true;
            }
            Thread.yield();
        }
        return false;
    }

    /** Ends the run as far as the outside can see. */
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
        left = threads();
        ender = Thread.currentThread();
        hasExited = true;
        SERVER.interrupt();
    }

    /** No more of the solver may run. So the thread ends if nothing can see that, or else rests. */
    private static void leave(int code, boolean runsHooks) {
        end(code, runsHooks);
        if (!Loader.catchesErrors && left.size() == 1) {
            throw new Exit();
        }
        while (true) {
            LockSupport.park();
        }
    }

    public static void exit(int code) {
        leave(code, true);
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
            leave(code, false);
        }

        public void addShutdownHook(Thread hook) {
            HOOKS.add(hook);
        }
    }
}
