declare module '@ewoudenberg/difflib' {
  type Opcode = [
    tag: 'equal' | 'replace' | 'insert' | 'delete',
    aFrom: number,
    aTo: number,
    bFrom: number,
    bTo: number,
  ];
  const difflib: {
    SequenceMatcher: new (isJunk: null, a: string[], b: string[], autojunk: boolean) => { getOpcodes(): Opcode[] };
  };
  export default difflib;
}
