// Unpacks the trace that the page holds, and starts the page.
import { Run } from "page/model/run.js";
import { App } from "page/shell/app.js";
import { connectCommands } from "page/shell/commands.js";
import { element } from "page/shell/dom.js";

const VERSION = 1;

/** @param {string} id of an element whose text is zlib's format in Base64 */
function unpacked(id) {
    const holder = element(id, HTMLScriptElement);
    const text = atob(holder.text);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

try {
    /** @type {TraceFile} */
    const trace = await unpacked("trace").json();
    if (trace.version !== VERSION) throw new Error(`it has version ${trace.version} of the format`);
    const events = new Uint8Array(await unpacked("events").arrayBuffer());
    connectCommands(new App(new Run(trace, events)));
    document.body.dataset.state = "ready";
} catch (error) {
    element("caption", HTMLElement).textContent =
        `This trace cannot be shown: ${error instanceof Error ? error.message : error}.`;
    document.body.dataset.state = "failed";
    throw error;
}
