// A view as an SVG file that stands alone.
import { MARGIN, svgElement } from "page/views/drawing.js";

// Editors and converters know little CSS, so each element gets its style as attributes.
// These are the ones that matter, with the values that need not be given.
const SHAPE_STYLE = { fill: "", stroke: "none", "stroke-width": "1px", "stroke-dasharray": "none", opacity: "1" };
const TEXT_STYLE = {
    fill: "",
    "font-size": "14px",
    "font-weight": "400",
    "font-style": "normal",
    "text-anchor": "start",
};

/** @param {import("page/views/drawing.js").Drawing} drawing @param {number} top @param {number} bottom */
export function standaloneSvg(drawing, top, bottom) {
    const [width, height] = [
        Math.ceil(drawing.width + MARGIN),
        Math.ceil(Math.min(drawing.height + MARGIN, bottom) - top),
    ];
    const svg = svgElement("svg", { width, height, viewBox: `0 ${top} ${width} ${height}`, class: "drawing" });
    svg.append(svgElement("rect", { y: top, width, height, class: "paper" }), drawing.root);
    document.body.append(svg);
    const styled = [...svg.querySelectorAll("rect, path, circle, text, tspan")].map((element) => {
        const style = getComputedStyle(element);
        const usual = Object.entries(element instanceof SVGTextContentElement ? TEXT_STYLE : SHAPE_STYLE);
        const unusual = usual.filter(([name, value]) => style.getPropertyValue(name) !== value);
        return { element, values: unusual.map(([name]) => [name, style.getPropertyValue(name)]) };
    });
    svg.setAttribute("font-family", getComputedStyle(svg).fontFamily);
    svg.setAttribute("font-size", TEXT_STYLE["font-size"]);
    svg.remove();
    for (const { element, values } of styled) {
        for (const [name, value] of values) element.setAttribute(name, value === "rgba(0, 0, 0, 0)" ? "none" : value);
        element.removeAttribute("style");
        if (element.tagName === "text")
            element.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    }
    for (const title of svg.querySelectorAll("title")) title.remove();
    for (const element of [svg, ...svg.querySelectorAll("[class]")]) element.removeAttribute("class");
    return `${new XMLSerializer().serializeToString(svg)}\n`;
}
