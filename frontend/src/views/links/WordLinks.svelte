<!-- The lines from the map's hovered and highlighted words to their columns in the heatmap. -->
<script lang="ts">
  import { linkVertical } from "d3";
  import { useExperiment } from "../../state/experiment/workspace.svelte";

  const { inquiry } = useExperiment();
  let paths = $state({ hovered: "", highlighted: "" });

  const boxesOf = (role: "word" | "column", word: string) =>
    Array.from(document.querySelectorAll(`[data-${role}="${CSS.escape(word)}"]`), (element) =>
      element.getBoundingClientRect(),
    );

  function linksOf(word: string): string {
    const links = boxesOf("word", word).flatMap((dot) =>
      boxesOf("column", word).map((column) =>
        linkVertical()({
          source: [column.x + column.width / 2, column.bottom],
          target: [dot.x + dot.width / 2, dot.top],
        }),
      ),
    );
    return links.join("");
  }

  // Both ends move in animations that report to no one, so each frame measures them.
  $effect(() => {
    const [hovered, highlighted] = [inquiry.hovered, [...inquiry.highlighted]];
    let frame = requestAnimationFrame(function follow() {
      paths.hovered = hovered ? linksOf(hovered) : "";
      paths.highlighted = highlighted.map(linksOf).join("");
      if (hovered || highlighted.length) frame = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(frame);
  });
</script>

<svg aria-hidden="true">
  <path d={paths.highlighted} stroke="var(--accent)" opacity="0.5" />
  <path d={paths.hovered} stroke="var(--text)" opacity="0.7" />
</svg>

<style>
  svg {
    position: fixed;
    inset: 0;
    width: 100%;
    height: 100%;
    fill: none;
    pointer-events: none;
  }
</style>
