import { XMLParser } from 'fast-xml-parser';

/** An element, without namespace prefixes. Its text is that of its own text nodes. */
export type Element = { name: string; attributes: Partial<Record<string, string>>; children: Element[]; text: string };

type Parsed = Record<string, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  removeNSPrefix: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  // Turns on numeric references such as &#8217;.
  htmlEntities: true,
});

function elementOf(name: string, nodes: Parsed[], attributes: Element['attributes']): Element {
  const element: Element = { name, attributes, children: [], text: '' };
  for (const node of nodes) {
    const [key = '#text'] = Object.keys(node);
    if (key === '#text') element.text += String(node[key] ?? '');
    else element.children.push(elementOf(key, node[key] as Parsed[], (node[':@'] ?? {}) as Element['attributes']));
  }
  return element;
}

/** A nameless element that holds the document's root. A part that is absent is empty. */
export const parseXml = (bytes: Uint8Array | undefined): Element =>
  elementOf('', parser.parse(new TextDecoder().decode(bytes)), {});

export const childrenOf = (element: Element | undefined, name: string): Element[] =>
  element?.children.filter((child) => child.name === name) ?? [];

export const descend = (element: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce((parent, name) => parent?.children.find((child) => child.name === name), element);

/** Word keeps nearly every setting in an attribute called `val`. */
export const valueAt = (element: Element | undefined, ...path: string[]): string | undefined =>
  descend(element, ...path)?.attributes.val;
