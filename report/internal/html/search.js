
"use strict";

// Search decides whether a row matches some words, and by which of its names.
const Search = (() => {
  // Every spelling of a name comes out the same: "s3:Bucket.tagsAll" and "s3.Bucket.tags_all" give "s3.bucket.tagsall".
  const plain = text => text.toLowerCase().replace(/[_`-]|\[\]|\{\}/g, "").replace(/[:/]/g, ".");
  const product = plain(document.title);

  // spellings returns the ways to read one word of a search. A program may start a name with its package, as in
  // "aws.s3.Bucket", and a Pulumi token says the name twice, as in "aws:s3/bucket:Bucket".
  const spellings = word => {
    const whole = plain(word);
    const [first, ...rest] = whole.split(".");
    const bare = first && rest.length > 1 && product.includes(first) ? rest.join(".") : whole;
    return [...new Set([whole, bare, bare.replace(/\b(\w+)\.\1\b/, "$1")])];
  };

  // An SDK leaves the domain out of a Kubernetes group: "resource.k8s.io/v1" is "resource.v1" there.
  const searchable = name => {
    const whole = plain(name);
    return whole.includes(".k8s.io") ? `${whole}\n${whole.replace(/\.[\w.]*k8s\.io/, "")}` : whole;
  };

  // read sorts the text of a row into names, the words of its message, and those of its docstring.
  const read = row => {
    const names = new Set();
    let message = " ", docstring = " ";
    const visit = node => {
      if (node.nodeType === Node.TEXT_NODE) message += `${node.data} `;
      else if (node.matches(".subject, .name")) names.add(node.textContent);
      else if (node.matches(".names")) for (const name of node.textContent.split("\n")) names.add(name);
      else if (node.matches("blockquote")) docstring += node.textContent;
      else if (!node.matches("summary, a, pre, .matched")) node.childNodes.forEach(visit);
    };
    visit(row);
    const words = text => plain(text).replace(/[“("']/g, " ");
    return {names: [...names], plainNames: [...names].map(searchable), message: words(message), docstring: words(docstring)};
  };
  const texts = new Map();

  // matcher returns a function that gives the names by which a row matches, or null if it does not.
  //
  // All the words must be within one name, so "iam role" does not match a row that has "iam:User" and "rds:Role". Only
  // the words of the message may help out, as in "ServiceSpec required". A row also matches, by no name, if its message
  // and docstring hold all the words.
  const matcher = query => {
    const words = query.split(/\s+/).filter(Boolean).map(spellings);
    const startsAWord = text => word => word.some(spelling => text.includes(` ${spelling}`));
    return row => {
      if (words.length === 0) return [];
      if (!texts.has(row)) texts.set(row, read(row));
      const {names, plainNames, message, docstring} = texts.get(row);
      const holding = some => names.filter((_, i) => some.every(word => word.some(spelling => plainNames[i].includes(spelling))));
      const found = holding(words);
      if (found.length > 0) return found;
      const rest = words.filter(word => !startsAWord(message)(word));
      if (rest.length === 0) return [];
      const helped = rest.length < words.length ? holding(rest) : [];
      if (helped.length > 0) return helped;
      return rest.every(startsAWord(docstring)) ? [] : null;
    };
  };
  return {matcher};
})();
