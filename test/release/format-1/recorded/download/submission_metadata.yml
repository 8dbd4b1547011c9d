submission_8801:
  :submitters:
  - :name: Ada Example
    :sid: '4821'
    :email: ada@example.edu
submission_8802:
  :submitters:
  - :name: Ben Example
    :sid: '4822'
    :email: ben@example.edu
