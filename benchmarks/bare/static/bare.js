const target = document.getElementById("board");
new EventSource("stream/").onmessage = ({ data }) =>
  htmx.swap({ target, text: data, sourceElement: target, swap: "innerMorph settle:0ms" });
