// The page's fixed elements, and the making of others.

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
    return found;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} name @param {Partial<HTMLElementTagNameMap[K]>} properties */
export function create(name, properties) {
    return Object.assign(document.createElement(name), properties);
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
    const href = URL.createObjectURL(new Blob([text], { type }));
    create("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
