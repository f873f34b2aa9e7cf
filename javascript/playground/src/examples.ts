export interface Example {
  name: string;
  query: string;
  source: string;
}

export const EXAMPLES: Example[] = [
  {
    name: "Tag soup",
    query: "td > a",
    source: `<!doctype html>
<title>Soups of the day</title>

<h1>Soups of the day</h1>

<table class="menu">
  <tr>
    <td><a href="/soups/leek">Leek</a></td>
    <td>4.50</td>
  </tr>
  <div class="offer">Free bread!</div>
</table>

<p>All are <b>made fresh,
<p>every morning.</b>

<ul>
  <li>Open from noon</span>
  <li>Closed on Mondays
</ul>
`,
  },
  {
    name: "An article",
    query: "//article//a/@href",
    source: `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <title>How to make stock | The Soup Shop</title>
</head>
<body>
<nav><a href="/">Home</a> <a href="/soups">Soups</a> <a href="/shop">Shop</a></nav>
<article>
  <h1>How to make stock</h1>
  <p>A good stock takes <em>time</em>, and little else. Start with cold water, bring it up
  slowly, and never let it boil, or it will turn cloudy.</p>
  <h2>What goes in</h2>
  <table><thead><tr><th>Vegetable</th><th>Amount</th></tr></thead>
  <tbody><tr><td>Leek</td><td>2</td></tr><tr><td>Carrot</td><td>3</td></tr></tbody></table>
  <p>Strain it after two hours, and use it for <a href="/soups/leek">leek soup</a>. What is left
  keeps for three days in the fridge, or for a winter in the freezer.</p>
  <img src="pot.jpg">
</article>
<footer><a href="/privacy">Privacy</a> <a href="/terms">Terms</a></footer>
</body>
</html>
`,
  },
  {
    name: "A lost end tag",
    query: ".card .card",
    source: `<!doctype html>
<html lang="en">
<head><title>Menu</title></head>
<body>
  <div class="menu">
    <div class="card">
      <h2 id="soup">Leek</h2>
      <p>With potato and cream.</p>
    <div class="card">
      <h2 id="soup">Miso</h2>
      <p>With tofu and wakame.</p>
    </div>
  </div>
</body>
</html>
`,
  },
  {
    name: "An untrusted comment",
    query: "[onclick], [onerror], script",
    source: `<p onclick="alert(1)">The <b>best</b> soup in town!</p>
<img src="bowl.jpg" alt="A bowl" onerror="alert(2)">
<a href="javascript:alert(3)">Win a free lunch</a>
<a href="https://shop.example/leek">The recipe</a>
<script>alert(4)</script>
`,
  },
];
