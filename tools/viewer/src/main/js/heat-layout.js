export const GUTTER = 40;
export const HEADER = 16;
const LARGEST_ROW = 26;

/**
 * Places ranks in rows and threads in columns. Ranks that do not fit continue in further bands to
 * the right. With one location a rank, ranks run along the rows instead, as text does.
 *
 * @param {number} ranks
 * @param {number} threads The most in any rank.
 * @param {number} width
 * @param {number} height
 */
export function heatLayout(ranks, threads, width, height) {
  const wrapped = threads === 1 && ranks > 16;
  const across = width - GUTTER;
  const down = height - HEADER;
  let best = { bands: 1, rows: ranks, cellWidth: 0, cellHeight: 0 };
  const gap = wrapped ? 0 : 4;
  for (let bands = 1; bands <= ranks; bands *= 2) {
    const rows = Math.ceil(ranks / bands);
    const cellWidth = Math.min(wrapped ? 48 : 80, (across - gap * (bands - 1)) / bands / threads);
    const cellHeight = Math.min(LARGEST_ROW, down / rows);
    if (Math.min(cellWidth, cellHeight) > Math.min(best.cellWidth, best.cellHeight)) {
      best = { bands, rows, cellWidth, cellHeight };
    }
    if (cellHeight >= 10 && !wrapped) break;
  }
  const { bands, rows, cellWidth, cellHeight } = best;
  const bandWidth = cellWidth * threads + gap;
  /**
   * @param {number} band
   * @param {number} row
   */
  const rankAt = (band, row) => (wrapped ? row * bands + band : band * rows + row);
  return {
    ...best,
    wrapped,
    bandWidth,
    rankAt,
    height: Math.ceil(HEADER + rows * cellHeight),
    /**
     * A cell's top left corner.
     *
     * @param {number} rank
     * @param {number} thread
     */
    corner(rank, thread) {
      const band = wrapped ? rank % bands : Math.floor(rank / rows);
      const row = wrapped ? Math.floor(rank / bands) : rank % rows;
      return [GUTTER + band * bandWidth + thread * cellWidth, HEADER + row * cellHeight];
    },
    /**
     * The rank and thread under a point, if any.
     *
     * @param {number} x
     * @param {number} y
     */
    cellAt(x, y) {
      const band = Math.floor((x - GUTTER) / bandWidth);
      const row = Math.floor((y - HEADER) / cellHeight);
      if (band < 0 || band >= bands || row < 0 || row >= rows) return undefined;
      return [rankAt(band, row), Math.floor((x - GUTTER - band * bandWidth) / cellWidth)];
    },
  };
}
