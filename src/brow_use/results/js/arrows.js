// Tells from its outline alone that an icon is an arrow, where its markup has no name for it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const POINTS = 80;

  /** Points along the outlines that the SVG draws, as they lie on the screen. */
  function outlineOf(svg) {
    const shapes = [...svg.querySelectorAll("path, polyline, polygon, line, rect, circle")].slice(0, 6);
    const isPainted = (shape) => getComputedStyle(shape).fill !== "none" || getComputedStyle(shape).stroke !== "none";
    return shapes.filter(isPainted).flatMap((shape) => {
      const [length, matrix] = [shape.getTotalLength(), shape.getScreenCTM()];
      return length && matrix ? Array.from({ length: POINTS + 1 }, (_, step) => new DOMPoint(...xy(shape.getPointAtLength((length * step) / POINTS))).matrixTransform(matrix)) : [];
    });
  }

  const xy = ({ x, y }) => [x, y];

  /** "next" or "previous" for an element whose icon is an arrow in or against the direction of reading; else "". */
  bu.data.arrowOf = (element) => {
    const svg = element.querySelector("svg");
    const points = svg?.checkVisibility() ? outlineOf(svg) : [];
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
    if (!(right - left > 2 && bottom - top > 2)) return "";
    /** How far the outline reaches above and below its middle, between two shares of its width. */
    const reach = (from, to) => {
      const heights = points.filter(({ x }) => (x - left) / (right - left) >= from && (x - left) / (right - left) <= to).map(({ y }) => (2 * (y - top)) / (bottom - top) - 1);
      const [above, below] = [-Math.min(0, ...heights), Math.max(0, ...heights)];
      return Math.abs(above - below) < 0.25 ? Math.max(above, below) : NaN;
    };
    // The tip is narrow, and widens soon after. The far end is a wide base or a thin shaft, but no second tip.
    const widens = (tip, neck) => tip < 0.35 && neck > tip + 0.12;
    const [toRight, toLeft] = [widens(reach(0.94, 1), reach(0.7, 0.8)), widens(reach(0, 0.06), reach(0.2, 0.3))];
    if (toRight === toLeft) return "";
    return toRight === (getComputedStyle(element).direction !== "rtl") ? "next" : "previous";
  };
})();
