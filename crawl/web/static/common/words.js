// Times and numbers, written as the command line writes them, and words that several pages use.

const two = (number) => String(number).padStart(2, "0");
const parts = (seconds) => [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];

export function clock(seconds) {
  const [hours, minutes, rest] = parts(seconds);
  return `${hours}:${two(minutes)}${rest ? `:${two(rest)}` : ""}`;
}

export function countdown(seconds) {
  const [hours, minutes, rest] = parts(Math.max(0, seconds));
  return `${hours}:${two(minutes)}:${two(rest)}`;
}

export const span = (seconds) => parts(seconds).map((count, at) => (count ? count + "hms"[at] : "")).filter(Boolean).join(" ") || "0m";
export const figure = (number) => number.toLocaleString("en-GB");
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);
export const WHO_ROLLS = [["engine", "The computer rolls"], ["table", "Players roll for their PCs"], ["all", "We roll everything"]];
