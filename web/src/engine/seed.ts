export function randomSeed(below = 1e9): number {
  return Math.floor(Math.random() * below);
}
