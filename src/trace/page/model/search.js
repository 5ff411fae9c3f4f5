// Binary search.

/**
 * How many items pass a test, if all those that do come first.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => boolean} passes
 */
export function countWhile(items, passes) {
    let low = 0;
    for (let high = items.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (passes(items[middle])) low = middle + 1;
        else high = middle;
    }
    return low;
}
