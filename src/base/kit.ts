/** A student kit's copy of this tool. Students work inside the kit, and some hand in all of it. */
export const KIT_TOOL_FOLDER = 'nim-check';

/** Where the kit's guide has a student put work that is more than one file. */
export const KIT_WORK_FOLDER = 'my-work';
