/** Someone on a class's roster. */
export interface Person {
  id: string;
  name: string;
  section?: string | undefined;
}

/** What a roster says of a student in a download. */
export interface Enrolment {
  /** Whose work it is: one person, a group's members, or nobody that the roster has. */
  ids: string[];
  /** Set unless an id, a login or an alias shows it. It names those whom it could be, and so may be empty. */
  guess?: Person[] | undefined;
}
