// Sorts a table by the heading that is clicked, and filters it by its search box.
"use strict";

const collator = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
    const isNumeric = heading.classList.contains("number");
    const previous = heading.getAttribute("aria-sort");
    const descends = previous ? previous === "ascending" : isNumeric;
    for (const other of heading.parentElement.cells)
        other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descends ? "descending" : "ascending");

    const body = heading.closest("table").tBodies[0];
    const rows = Array.from(body.rows, row => {
        const cell = row.cells[heading.cellIndex];
        return { row, key: isNumeric ? Number(cell.dataset.value) : cell.textContent };
    });
    const compare = isNumeric ? (a, b) => a - b : collator.compare;
    rows.sort((a, b) => (descends ? -1 : 1) * compare(a.key, b.key));
    // Moving the rows one by one within the table takes quadratic time.
    body.replaceChildren();
    for (const { row } of rows)
        body.append(row);
}

for (const heading of document.querySelectorAll(".sortable th"))
    heading.addEventListener("click", () => sortBy(heading));

for (const box of document.querySelectorAll("[data-filters]")) {
    box.addEventListener("input", () => {
        const wanted = box.value.toLowerCase();
        for (const row of document.getElementById(box.dataset.filters).tBodies[0].rows)
            row.hidden = !row.textContent.toLowerCase().includes(wanted);
    });
}
