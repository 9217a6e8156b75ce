/** Never jumps, and stays comparable after a reload. The server maps it to its own clock. */
export const clock = () => Math.round(performance.timeOrigin + performance.now());
