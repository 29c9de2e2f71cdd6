// Fetch and compile Plotly while the server is still at work on the page.
import "./adapter.js"
import "./browser/chart.js"
import "./download.js"

export default () => {}
