/** What a gradebook says of a student's work, where the download says nothing. */
export interface LmsStatus {
  /** It was uploaded, and never submitted. */
  isDraft: boolean;
  /** The least and the most by which it missed the LMS's own deadline. Undefined if that cannot be read. */
  lateMs?: [number, number] | undefined;
  /** The LMS has a deadline for this student alone. */
  isExtended?: boolean | undefined;
}
