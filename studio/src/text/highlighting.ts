// YAML's own colours, and within its values those of formulas.

import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting, syntaxTree } from '@codemirror/language';
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const style = HighlightStyle.define([
  { tag: tags.propertyName, class: 'code-key' },
  { tag: tags.comment, class: 'code-comment' },
  { tag: [tags.punctuation, tags.separator, tags.bracket], class: 'code-mark' },
]);

const NUMBER = Decoration.mark({ class: 'code-number' });
const KEYWORD = Decoration.mark({ class: 'code-keyword' });

const formulas = new MatchDecorator({
  regexp:
    /\b(?:(\d*d\d+\w*|\d+(?:\.\d+)?%?)|(?:if|then|else|and|or|not|let|for|in|repeat|self|target)\b(?!:))/g,
  decoration: (match, view, offset) => {
    const node = syntaxTree(view.state).resolveInner(offset, 1);
    const isTitle = /^title:/.test(view.state.doc.lineAt(offset).text);
    if (node.name === 'Comment' || node.parent?.name === 'Key' || isTitle) return null;
    return match[1] ? NUMBER : KEYWORD;
  },
});

const formulaColours = ViewPlugin.define(
  (view) => ({
    marks: formulas.createDeco(view),
    update(update: ViewUpdate) {
      const reparsed = syntaxTree(update.startState) !== syntaxTree(update.state);
      if (reparsed || update.viewportChanged) this.marks = formulas.createDeco(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const highlighting = [yaml(), syntaxHighlighting(style), formulaColours];
