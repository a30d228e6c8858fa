export const HEURISTICS = [
  ["misplaced", "Misplaced tiles"],
  ["manhattan", "Manhattan"],
  ["linear-conflict", "Linear conflict"],
  ["patterns", "Pattern tables"],
] as const;
