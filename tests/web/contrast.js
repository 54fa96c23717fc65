// The text on a page whose contrast with its ground is under 4.5 to 1, by the WCAG formula.
() => {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => sum + weight * linear(channels(colour)[at] / 255), 0.05);
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return (channels(colour)[3] ?? 1) > 0.5 ? colour : ground(element.parentElement);
  };
  const worded = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const faint = (element) => {
    const ratio = luminance(getComputedStyle(element).color) / luminance(ground(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  };
  return [...document.querySelectorAll("#page :not(svg *)")].filter(worded).filter(faint).map((element) => element.outerHTML);
}
