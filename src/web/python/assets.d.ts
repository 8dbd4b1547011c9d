declare module '*.py' {
  const text: string;
  export default text;
}

declare module 'pyodide/pyodide.asm.mjs' {
  const createPyodideModule: never;
  export default createPyodideModule;
}
