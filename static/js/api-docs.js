const root = document.getElementById("api-docs");

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);

// The page has its own heading, and its own way to make a token.
const withoutPreamble = () => ({ components: { InfoContainer: () => null } });

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  deepLinking: false,
  defaultModelsExpandDepth: -1,
  plugins: [withoutPreamble],
  syntaxHighlight: false,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
