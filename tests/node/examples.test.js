import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);

// In a page's first example, a line that ends in `// value` claims that value.
for (const page of ["README.md", "README.ja.md", "docs/resolve.md"]) {
  test(`the example in ${page} gives what it says`, () => {
    const [, example] = readFileSync(new URL(page, root), "utf8").match(/```js\n(.*?)```/s);
    const checked = example.replace(/^(.+); \/\/ (["[].*)$/gm, "assert.deepEqual($1, $2);");
    assert.notEqual(checked, example);
    const input = `import assert from "node:assert/strict";\n${checked}`;
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd: root });
  });
}
