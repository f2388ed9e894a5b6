// What changed between two aria trees.
(() => {
  const LARGEST_TABLE = 4_000_000;
  const CONTEXT = 2;

  /** The longest common subsequence, as [sign, line] pairs. */
  function align(old, fresh) {
    const width = fresh.length + 1;
    const common = new Uint16Array((old.length + 1) * width);
    for (let i = old.length - 1; i >= 0; i--) {
      for (let j = fresh.length - 1; j >= 0; j--) {
        const at = i * width + j;
        common[at] = old[i] === fresh[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
      }
    }
    const lines = [];
    for (let i = 0, j = 0; i < old.length || j < fresh.length; ) {
      if (i < old.length && old[i] === fresh[j]) {
        lines.push([" ", old[i++]]);
        j++;
      } else if (j === fresh.length || (i < old.length && common[(i + 1) * width + j] >= common[i * width + j + 1])) {
        lines.push(["-", old[i++]]);
      } else {
        lines.push(["+", fresh[j++]]);
      }
    }
    return lines;
  }

  /** For trees too large to align: the lines that only one of them has. */
  function contrast(old, fresh) {
    const [before, after] = [new Set(old), new Set(fresh)];
    const gone = old.filter((line) => !after.has(line)).map((line) => ["-", line]);
    return gone.concat(fresh.map((line) => [before.has(line) ? " " : "+", line]));
  }

  /** Changed lines with a little context. A run of unchanged ones becomes ["…", how many]. */
  viewer.changes = (before, after) => {
    const [old, fresh] = [before.split("\n"), after.split("\n")];
    const shortest = Math.min(old.length, fresh.length);
    let head = 0;
    let tail = 0;
    while (head < shortest && old[head] === fresh[head]) head++;
    while (tail < shortest - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    const [a, b] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
    const same = (lines) => lines.map((line) => [" ", line]);
    const middle = (a.length * b.length > LARGEST_TABLE ? contrast : align)(a, b);
    const lines = same(old.slice(0, head)).concat(middle, same(old.slice(old.length - tail)));
    const shown = [];
    lines.forEach((line, index) => {
      const near = lines.slice(Math.max(index - CONTEXT, 0), index + CONTEXT + 1);
      if (near.some(([sign]) => sign !== " ")) shown.push(line);
      else if (shown.at(-1)?.[0] === "…") shown.at(-1)[1]++;
      else shown.push(["…", 1]);
    });
    return shown;
  };
})();
