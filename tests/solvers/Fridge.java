import java.io.InputStream;
import java.util.Scanner;

/** The fridge by the parity rule, for one state. */
public class Fridge {
    static String answer(InputStream input) {
        Scanner scanner = new Scanner(input);
        String grid = scanner.next() + scanner.next() + scanner.next() + scanner.next();
        StringBuilder lines = new StringBuilder();
        int count = 0;
        for (int cell = 0; cell < 16; cell++) {
            boolean odd = false;
            for (int other = 0; other < 16; other++) {
                boolean crosses = other / 4 == cell / 4 || other % 4 == cell % 4;
                odd ^= crosses && grid.charAt(other) == '+';
            }
            if (odd) {
                count++;
                lines.append((cell / 4 + 1) + " " + (cell % 4 + 1) + "\n");
            }
        }
        return count + "\n" + lines;
    }

    public static void main(String[] args) throws Exception {
        System.out.print(answer(System.in));
    }
}
