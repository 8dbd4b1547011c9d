// Uses check.html as a student does.

/** Does `give`, and waits for what comes of it. Gives the status, and the badge and points of each case and check. */
export async function afterGiving(page, give) {
  await page.locator('#status').evaluate((status) => {
    const isOver = () => ['done', 'problem'].includes(status.dataset.state);
    window.checked = new Promise((resolve) =>
      new MutationObserver(() => isOver() && resolve()).observe(status, { attributes: true }),
    );
  });
  await give();
  return page.evaluate(async () => {
    await window.checked;
    const rows = [...document.querySelectorAll('#student .card > :is(summary, .summary):has(.badge)')];
    const column = (selector) =>
      Object.fromEntries(
        rows.map((row) => [row.querySelector('b').textContent, row.querySelector(selector).textContent]),
      );
    return {
      status: document.getElementById('status').textContent,
      badges: column('.badge'),
      points: column('.points'),
    };
  });
}

/** `files` are paths, or name → text. */
export function checkFiles(page, files) {
  const given = Array.isArray(files)
    ? files
    : Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) }));
  return afterGiving(page, () => page.getByLabel('Choose files').setInputFiles(given));
}

/** What the page should show for these results of cases. */
export function badgesOf(cases) {
  return Object.fromEntries(cases.map(({ name, verdict }) => [name, verdict.replaceAll('-', ' ')]));
}
