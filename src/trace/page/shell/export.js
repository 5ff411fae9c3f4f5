// A view as an SVG file that stands alone.
import { MARGIN, svgElement } from "page/views/drawing.js";

// Editors and converters know little CSS, so each element gets its style as attributes.
const SHAPE_STYLE = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity"];
const TEXT_STYLE = ["fill", "font-size", "font-weight", "font-style", "text-anchor"];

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
        const names = element instanceof SVGTextContentElement ? TEXT_STYLE : SHAPE_STYLE;
        return { element, values: names.map((name) => [name, style.getPropertyValue(name)]) };
    });
    svg.setAttribute("font-family", getComputedStyle(svg).fontFamily);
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
