// Fetch and compile Plotly while the server is still at work on the page.
import "./chart.js"

export default () => {}
