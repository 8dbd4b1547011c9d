name: Bank account
solution: solution
submission:
  files: [Account.java]
credit: parts

cases:
  - name: In and out
    points: 6
    calls: |
      >>> Account account = new Account("Ada");
      >>> account.deposit(1000);
      >>> account.withdraw(250);
      >>> account.getBalance()
      => 750
      >>> account.history()
      => [1000, -250]
      >>> account.toString()
      => "Ada: 7.50"

  - name: Too little money
    points: 4
    hidden: true
    calls: |
      >>> Account account = new Account("Bo");
      >>> account.withdraw(1);
      !! IllegalStateException
      >>> account.getBalance()
      => 0
