/** Made by manual.ts when the page is built. */
declare module 'virtual:manual' {
  const pages: { file: string; title: string; html: string }[];
  export default pages;
}
