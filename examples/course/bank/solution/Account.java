import java.util.ArrayList;
import java.util.List;

public class Account {
    private final String owner;
    private final List<Integer> changes = new ArrayList<>();

    public Account(String owner) {
        this.owner = owner;
    }

    public void deposit(int cents) {
        changes.add(cents);
    }

    public void withdraw(int cents) {
        if (cents > getBalance()) {
            throw new IllegalStateException("There is not enough money.");
        }
        changes.add(-cents);
    }

    public int getBalance() {
        return changes.stream().mapToInt(change -> change).sum();
    }

    public List<Integer> history() {
        return List.copyOf(changes);
    }

    @Override
    public String toString() {
        return String.format("%s: %d.%02d", owner, getBalance() / 100, getBalance() % 100);
    }
}
