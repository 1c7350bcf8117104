const MAX_NEAR = 5;

/** The known ids most like `id`, best first, by the pairs of letters that they share. */
export function nearIds(id: string, known: readonly string[]): string[] {
  const wanted = pairsOf(id);
  return known
    .map((candidate) => {
      const pairs = pairsOf(candidate);
      const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
      return { candidate, likeness: (2 * shared) / (pairs.size + wanted.size) };
    })
    .filter(({ likeness }) => likeness >= 0.3)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_NEAR)
    .map(({ candidate }) => candidate);
}

function pairsOf(id: string): Set<string> {
  const letters = ` ${id.toLowerCase().replace(/[_-]/g, "")} `;
  return new Set(Array.from(letters.slice(1), (_, i) => letters.slice(i, i + 2)));
}
