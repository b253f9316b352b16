// The languages of the examples. The build leaves out Redoc's own twenty.
import 'prismjs';
import 'prismjs/components/prism-csharp.js';
import 'prismjs/components/prism-go.js';
import 'prismjs/components/prism-java.js';
import 'prismjs/components/prism-python.js';
import 'prismjs/components/prism-rust.js';
