package bank;

import java.util.*;

public class Account {
    String name;
    int balance;
    ArrayList<Integer> list = new ArrayList<>();

    Account(String name) { this.name = name; }

    void deposit(int cents) { balance += cents; list.add(cents); }

    void withdraw(int cents) { deposit(-cents); }

    int getBalance() { return balance; }

    ArrayList<Integer> getHistory() { return list; }

    public String toString() { return name + ": " + balance / 100.0; }
}
