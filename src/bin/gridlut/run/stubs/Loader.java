package gridlut;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads a solver's classes anew, with whatever reaches the real process turned to {@link Warm}. */
final class Loader extends ClassLoader {
    private static final int TEXT = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    /** The bytes in a constant of a class file, by its tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    /** Whether the solver has a `finally`, or anything else that could see an Error go by. */
    static volatile boolean catchesErrors;

    private final String folder;

    Loader(String folder) {
        super(getSystemClassLoader().getParent());
        this.folder = folder;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        if (name.startsWith("gridlut.Warm")) {
            return Class.forName(name);
        }
        // Asking the parent for one of the solver's classes would cost an exception each time.
        if (CLASSES.containsKey(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
        return super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            if (!CLASSES.containsKey(name)) {
                String file = name.replace('.', '/') + ".class";
                CLASSES.put(name, redirect(Files.readAllBytes(Paths.get(folder, file))));
            }
        } catch (IOException cause) {
            throw new ClassNotFoundException(name, cause);
        }
        byte[] bytes = CLASSES.get(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Rewrites a class file's pool of constants. Its code stays as it is. */
    private static byte[] redirect(byte[] file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        long header = in.readLong();
        int count = in.readUnsignedShort();
        int[] tags = new int[count];
        String[] texts = new String[count];
        ByteBuffer[] bodies = new ByteBuffer[count];
        for (int n = 1; n < count; n += tags[n] == LONG || tags[n] == DOUBLE ? 2 : 1) {
            tags[n] = in.readUnsignedByte();
            texts[n] = tags[n] == TEXT ? in.readUTF() : null;
            bodies[n] = ByteBuffer.allocate(SIZES[tags[n]]);
            in.readFully(bodies[n].array());
        }

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.writeLong(header);
        out.writeShort(count + 2);
        for (int n = 1; n < count; n += tags[n] == LONG || tags[n] == DOUBLE ? 2 : 1) {
            if (tags[n] == FIELD || tags[n] == METHOD) {
                String owner = texts[bodies[bodies[n].getChar(0)].getChar(0)];
                String member = texts[bodies[bodies[n].getChar(2)].getChar(0)];
                if ((owner + "." + member).matches("java/lang/System.exit|java/io/FileDescriptor.(in|out|err)")) {
                    bodies[n].putChar(0, (char) (count + 1));
                }
            }
            out.writeByte(tags[n]);
            if (tags[n] == TEXT) {
                catchesErrors |= texts[n].matches("java/lang/(Throwable|Error|reflect/Method)");
                out.writeUTF(texts[n].replaceAll("java/lang/Runtime(?=;|$)", "gridlut/Warm\\$Machine"));
            }
            out.write(bodies[n].array());
        }
        out.writeByte(TEXT);
        out.writeUTF("gridlut/Warm");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(file, file.length - in.available(), in.available());
        return result.toByteArray();
    }
}
