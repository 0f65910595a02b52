const { charCodeAt } = String.prototype;

/**
 * `text.charCodeAt(at)`, for a loop that meets strings from many sources. V8 has a dozen kinds of
 * string, and once a call has seen five, it looks the method up again for every character.
 */
export const codeAt = (text: string, at: number): number => charCodeAt.call(text, at);
