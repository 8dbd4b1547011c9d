// `lab.ipynb` and `lab.py` are two names for the same work, since a notebook is run and read as a script.

export function isNotebookName(name: string): boolean {
  return /\.ipynb$/i.test(name);
}

/** The name or glob of the script that stands for a notebook. Any other stays as it is. */
export function scriptName(name: string): string {
  return name.replace(/\.ipynb$/i, '.py');
}

/** The notebook's for a script's, and the other way round. Any other stays as it is. */
export function twinName(name: string): string {
  return isNotebookName(name) ? scriptName(name) : name.replace(/\.py$/i, '.ipynb');
}
