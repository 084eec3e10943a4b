import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses let the files work from any folder of a host.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2023", assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  plugins: [
    VitePWA({
      // A new version waits for the next visit, so that an open page keeps the files that it started with.
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        navigateFallback: null,
      },
      manifest: {
        name: "goseki",
        short_name: "goseki",
        description: "Life and death in Go, proved in your browser",
        background_color: "#f6f3ec",
        theme_color: "#f6f3ec",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
