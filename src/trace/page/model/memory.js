// The machine's memory. A copy shares each page with its original until one of them writes to it.

const PAGE_SHIFT = 10;
const PAGE_SIZE = 1 << PAGE_SHIFT;

export class Memory {
    /** @param {Map<number, Uint8Array>} pages */
    constructor(pages = new Map()) {
        this.pages = pages;
        /** @type {Map<number, Uint8Array>} */
        this.ownPages = new Map();
    }

    copy() {
        this.ownPages.clear();
        return new Memory(new Map(this.pages));
    }

    /** @param {number} number */
    #writable(number) {
        let page = this.ownPages.get(number);
        if (!page) {
            page = this.pages.get(number)?.slice() ?? new Uint8Array(PAGE_SIZE);
            this.pages.set(number, page);
            this.ownPages.set(number, page);
        }
        return page;
    }

    /** @param {number} address @param {Uint8Array} source @param {number} start @param {number} size */
    write(address, source, start, size) {
        for (let done = 0; done < size;) {
            const page = this.#writable((address + done) >>> PAGE_SHIFT);
            for (let at = (address + done) % PAGE_SIZE; at < PAGE_SIZE && done < size; at++)
                page[at] = source[start + done++];
        }
    }

    /** @param {number} address */
    byte(address) {
        return this.pages.get(address >>> PAGE_SHIFT)?.[address % PAGE_SIZE] ?? 0;
    }

    /** @param {number} address */
    word(address) {
        return this.byte(address) | (this.byte(address + 1) << 8);
    }

    /** @param {number} address */
    pointer(address) {
        return this.word(address) + this.word(address + 2) * 0x10000;
    }

    /** @param {number} address @param {number} size */
    bytes(address, size) {
        return Uint8Array.from({ length: size }, (_, i) => this.byte(address + i));
    }
}
