// The real projects whose templates are judged. None of their files is kept in this repository.
//
// Debian keeps only the latest build of a package, so its `version` is the start of a version, and
// lets security updates through. `take` chooses files by their path in the package. `plain` marks
// those that are sent as plain text or Markdown, in which every space and line end counts.

const pypi = (name, version, take, plain) => ({ registry: "pypi", name, version, take, plain });
const npm = (name, version, take, plain) => ({ registry: "npm", name, version, take, plain });
const debian = (name, version, take, plain) => ({ registry: "debian", name, version, take, plain });

const TEMPLATES = /\/templates\/.*\.html$/;
const LAYOUTS = /layouts\/.*\.html$/;
const JEKYLL = /_(includes|layouts)\/.*\.html$/;
const BLADE = /\.blade\.php$/;
const ERB = /\.html\.erb$/;
const LARAVEL = "8.83.";

// All of WordPress would take longer than the other languages together.
const WORDPRESS = new RegExp(
  [
    /wp-admin\/(edit|options|user|admin|nav|theme)[^/]*/,
    /wp-admin\/includes\/(dashboard|meta-boxes|nav-menu)/,
    /wp-includes\/(formatting|media-template|theme-compat\/.*|widgets\/.*)/,
  ]
    .map(({ source }) => `${source}\\.php$`)
    .join("|"),
);

export const PROJECTS = {
  django: [
    pypi("django", "5.2.20", TEMPLATES, /password_reset_email/),
    pypi("wagtail", "8.1.1", /^(?!.*\/(test|project_template)\/).*\/templates\/.*\.html$/),
    pypi("django-allauth", "65.23.3", TEMPLATES),
    pypi("django-oscar", "4.2.1", TEMPLATES),
  ],
  jinja: [
    pypi("django", "5.2.20", /\/jinja2\/.*\.html$/),
    pypi("flask-admin", "2.2.1", TEMPLATES),
    pypi("flask-appbuilder", "5.3.1", TEMPLATES),
    pypi("mkdocs-material", "9.8.3", TEMPLATES),
    pypi("pydata-sphinx-theme", "0.25.0", /\/theme\/(?!.*\/static\/).*\.html$/),
    pypi("sphinx", "9.0.4", /\/themes\/.*\.html$/),
    pypi("nbconvert", "7.18.0", /\.html\.j2$/),
  ],
  twig: [
    debian("phpmyadmin", "4:5.2.", /\/templates\/(?!.*\/(js\/|variables)).*\.twig$/),
    debian("simplesamlphp", "1.19.", /^(?!.*\/vendor\/).*\.twig$/),
    debian("php-symfony-web-profiler-bundle", "5.4.", /\.html\.twig$/),
    debian("php-symfony-twig-bridge", "5.4.", /\.html\.twig$/),
  ],
  liquid: [
    npm("jekyll-theme-chirpy", "5.3.21", JEKYLL),
    npm("ultimate-jekyll-manager", "1.9.34", /\/defaults\/dist\/_(includes|layouts)\/.*\.html$/),
    debian("jekyll-theme-minima", "2.5.", JEKYLL),
    debian("ruby-jekyll-paginate-v2", "3.0.", /\.html$/),
    debian("ruby-jekyll-multiple-languages", "1.", JEKYLL),
    debian("ruby-jekyll-seo-tag", "2.8.", /template\.html$/),
    debian("jekyll", "4.3.", JEKYLL),
  ],
  go: [
    npm("@thulite/doks-core", "1.9.3", LAYOUTS),
    npm("@thulite/seo", "2.4.2", LAYOUTS),
    npm("@cloudflare/hugo-cloudflare-docs", "1.0.4", LAYOUTS),
    npm("@gauntface/hugo-theme", "0.0.544", LAYOUTS),
    debian("golang-golang-x-tools-dev", "1:0.5.", /\/godoc\/static\/\w+\.html$/),
  ],
  handlebars: [
    npm("ghost", "6.65.0", /\.hbs$/, /\.txt\.hbs$/),
    npm("@tryghost/shared-theme-assets", "2.7.5", /\.hbs$/),
  ],
  erb: [
    debian("redmine", "5.0.", ERB),
    debian("ruby-devise", "4.8.", ERB),
    debian("ruby-doorkeeper", "5.5.", ERB),
    debian("ruby-actionpack", "2:6.1.", ERB),
  ],
  php: [
    debian("wordpress", "6.1.", WORDPRESS),
    debian("wordpress-theme-twentytwentyone", "6.1.", /\.php$/),
    debian("icingaweb2", "2.11.", /\.phtml$/),
  ],
  blade: [
    debian("php-laravel-framework", LARAVEL, BLADE),
    debian("php-illuminate-pagination", LARAVEL, BLADE),
    debian("php-illuminate-mail", LARAVEL, BLADE, /\/text\/|\/message\./),
    debian("php-illuminate-notifications", LARAVEL, BLADE, /email/),
  ],
  angular: [
    { ...npm("@angular/material", "21.2.9", /\.html$/), inSourceMaps: true },
    debian("ceph-mgr-dashboard", "16.2.", /\.component\.html$/),
  ],
  vue: [
    npm("primevue", "4.3.9", /\/(?!Base)\w+\.vue$/),
    npm("buefy", "3.1.0", /\.vue$/),
    npm("vitepress", "1.6.4", /\.vue$/),
  ],
  svelte: [
    npm("carbon-components-svelte", "0.112.1", /\/src\/[A-L]\w*\/\w+\.svelte$/),
    npm("flowbite-svelte", "1.33.1", /\.svelte$/),
  ],
};

/** The engines that Debian has as libraries. They are unpacked, and not installed. */
export const DEBIAN_ENGINES = [
  debian("php-parser", "4.15."),
  debian("php-twig", "3.5."),
  ...["view", "support", "collections", "macroable", "contracts", "container", "filesystem"].map(
    (part) => debian(`php-illuminate-${part}`, LARAVEL),
  ),
  debian("php-psr-container", "1.1."),
  debian("ruby-erubi", "1.9."),
  debian("ruby-liquid", "5.4."),
];
