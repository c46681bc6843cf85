/** A stylesheet is imported as minified text, to be put in a shadow root (see build.js). */
declare module "*.css" {
  const text: string;
  export default text;
}
